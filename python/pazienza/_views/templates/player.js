// Steps through the frames that `page.py` wrote. A notebook runs this once for each game that it shows.
for (const root of document.querySelectorAll(".pazienza-replay:not([data-ready])")) {
  root.dataset.ready = "";
  const MILLISECONDS_A_MOVE = 450;
  const part = (selector) => root.querySelector(selector);
  const { shapes, frames } = JSON.parse(part('[type="application/json"]').textContent);
  const [cards, slider, cursor] = [[...part(".cards").children], part("input"), part(".cursor")];
  const firstStyles = cards.map((card) => card.getAttribute("style"));
  const last = frames.length - 1;
  let [now, timer] = [0, null];

  const show = (moves) => {
    now = Math.max(0, Math.min(last, moves));
    const [styles, visible] = [[...firstStyles], []];
    for (const [changes] of frames.slice(0, now + 1)) {
      for (const [number, x, y, paper] of changes) {
        visible[number] = paper !== undefined;
        if (visible[number]) styles[number] = `transform:translate(${x}px,${y}px);color:${paper}`;
      }
    }
    cards.forEach((card, number) => {
      card.setAttribute("style", styles[number]);
      card.classList.toggle("hidden", !visible[number]);
    });
    const [, under, over, caption] = frames[now];
    part(".under").innerHTML = under.map((number) => shapes[number]).join("");
    part(".over").innerHTML = over.map((number) => shapes[number]).join("");
    part(".caption").textContent = `${now} of ${last} moves. ${caption}`;
    cursor?.setAttribute("transform", `translate(${now * cursor.dataset.step})`);
    slider.value = now;
  };

  const pause = () => {
    clearInterval(timer);
    timer = null;
    part('[name="play"]').textContent = "Play";
  };
  const play = () => {
    if (now === last) show(0);
    timer = setInterval(() => (now < last ? show(now + 1) : pause()), MILLISECONDS_A_MOVE);
    part('[name="play"]').textContent = "Pause";
  };
  const go = (moves) => {
    pause();
    show(moves);
  };
  const actions = {
    first: () => go(0),
    previous: () => go(now - 1),
    play: () => (timer === null ? play() : pause()),
    next: () => go(now + 1),
    last: () => go(last),
  };
  const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

  slider.addEventListener("input", () => go(Number(slider.value)));
  root.addEventListener("click", ({ target }) => {
    const mark = target.closest("[data-move]");
    if (mark) go(Number(mark.dataset.move));
    else actions[target.closest("button")?.name]?.();
  });
  // In a notebook the keys belong to the game that has the focus.
  (document.body.classList.contains("pazienza-page") ? document : root).addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    actions[keys[event.key]]();
  });
  show(0);
}
