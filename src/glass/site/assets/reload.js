// `glass watch` adds this to each page as it serves it. It reloads the page when that has changed, and keeps the
// author's place: the scroll position, what is folded and unfolded, and the search.
(() => {
  const { events: eventsUrl, version } = document.currentScript.dataset;
  if (document.querySelector('meta[http-equiv="refresh"]')) return; // The page that it leads to takes the place.
  const main = document.getElementById("glass-main");
  const input = document.querySelector(".masthead .search input");

  const seen = {};
  const folds = Array.from(document.querySelectorAll("details"), (details) => {
    const label = details.querySelector("summary")?.textContent;
    seen[label] = (seen[label] ?? 0) + 1;
    return { details, name: `${seen[label]} ${label}`, asWritten: details.open };
  });

  // A half-saved note, or a page that says what is wrong, cannot show the place. So it is handed on from page to
  // page until the author scrolls.
  let place = takePlace();
  let restoredY;

  function takePlace() {
    try {
      const stored = JSON.parse(sessionStorage.glassPlace);
      delete sessionStorage.glassPlace;
      if (!stored.onlyFor || stored.onlyFor === location.pathname) return stored;
    } catch {} // There is none, or storage is forbidden.
    return { open: {} };
  }

  function storePlace(onlyFor) {
    try {
      sessionStorage.glassPlace = JSON.stringify({ ...place, onlyFor });
      history.scrollRestoration = "manual";
    } catch {}
  }

  function notePlace() {
    for (const { details, name, asWritten } of folds) {
      place.open[name] = details.open === asWritten ? undefined : details.open;
    }
    place.search = { text: input?.value, hasFocus: input?.parentElement.matches(":focus-within") };
    if (scrollY === restoredY) return;
    // Measured from a heading, the place stays right when the text above it grows.
    const headings = [...main.querySelectorAll("article :is(h2, h3, h4, h5, h6)[id]")];
    const heading = headings.findLast((each) => each.checkVisibility() && each.getBoundingClientRect().top < innerHeight / 2);
    place.scroll = { y: scrollY, id: scrollY && heading?.id, top: heading?.getBoundingClientRect().top };
  }

  function restoreScroll() {
    const { y, id, top } = place.scroll;
    const heading = id && document.getElementById(id);
    scrollTo(0, heading ? scrollY + heading.getBoundingClientRect().top - top : y);
    restoredY = scrollY;
  }

  if (!main) {
    storePlace(location.pathname); // In case the author reloads this page by hand.
  } else if (place.scroll) {
    for (const { details, name } of folds) details.open = place.open[name] ?? details.open;
    if (input) input.value = place.search.text ?? "";
    if (place.search.hasFocus) input?.focus({ preventScroll: true });
    restoreScroll();
    addEventListener("load", () => {
      restoreScroll(); // Media of unknown size has arrived.
      // The browser restores its own idea of the place right after this event.
      setTimeout(() => (history.scrollRestoration = "auto"));
    });
  }

  function follow({ data }) {
    const news = JSON.parse(data);
    if (news.version === version && !news.movedTo) return dispatchEvent(new Event("glass:rebuilt"));
    events.close();
    if (main) notePlace();
    storePlace();
    if (news.movedTo) location.replace(news.movedTo + location.hash);
    else location.reload();
  }

  // A browser has few connections for one host, so a tab listens only while it is in view.
  let events;
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(eventsUrl + location.pathname);
    events.onmessage = follow;
  }
  document.addEventListener("visibilitychange", listen);
  listen();
})();
