// The scripts of this folder are joined into site.js, in one scope. Pages can be read without them.
const root = document.documentElement;
const assets = new URL(".", document.currentScript.src);
root.classList.add("scripted");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Listening on the document catches what is typed while the rest of a long page is still arriving.
function on(type, selector, handle) {
  document.addEventListener(type, (event) => event.target.closest?.(selector) && handle(event));
}
