// A host serves 404.html at whatever address was asked for, so its relative links lead nowhere until this has
// found the top of the site. That is the nearest folder above the address that has glass's icon.
(async (assets) => {
  const hasIcon = (folder) =>
    new Promise((resolve) => {
      const src = new URL(`${assets}/icon.svg`, folder);
      Object.assign(new Image(), { onload: () => resolve(true), onerror: () => resolve(false), src });
    });
  let top = new URL(".", location.href);
  while (!(await hasIcon(top)) && top.pathname !== "/") top = new URL("..", top);

  (document.querySelector("base") ?? document.head.appendChild(document.createElement("base"))).href = top;
  for (const link of document.querySelectorAll('a[href^="#"]')) link.href = location.pathname + link.hash;
  // These were looked for in the wrong place.
  for (const media of document.querySelectorAll("article [src]")) media.src = media.getAttribute("src");
  document.querySelector('link[rel="icon"]').href = `${assets}/icon.svg`;
  const load = (name) =>
    new Promise((onload) => {
      document.head.append(Object.assign(document.createElement("script"), { src: `${assets}/${name}`, onload }));
    });

  // Many disks cannot hold both `Guide.html` and `guide.html`, so such a move leaves no redirect. The search index
  // lists the pages, and finds those whose address differs only in letter case or in lacking `.html`.
  const plain = (url) => decodeURI(url.pathname).toLowerCase().replace(/(\/index)?\.html$|\/$/, "");
  window.glassSearch = (rows) => {
    const page = rows.map(([url]) => new URL(url, top)).find((url) => plain(url) === plain(location));
    if (page && page.pathname !== location.pathname) location.replace(page + location.hash);
  };
  await load("search.js");
  load("site.js");
})(document.currentScript.dataset.assets);
