// Shows each frame once it is decoded, so nothing flickers. Sends a pointer event only when the
// last one has been answered, and of the moves in between only the newest, so nothing piles up.
function render({ model, el }) {
  const canvas = Object.assign(document.createElement("canvas"), { role: "img" });
  const message = Object.assign(document.createElement("p"), { role: "status" });
  const context = canvas.getContext("bitmaprenderer");
  el.classList.add("svm-screen");
  el.classList.toggle("svm-touchable", model.get("touchable"));
  el.style.setProperty("--aspect", model.get("aspect"));
  canvas.ariaLabel = model.get("description");
  el.append(canvas, message);

  const queue = [];
  let waiting = false;
  let painted = -1;

  function flush() {
    waiting = queue.length > 0;
    if (waiting) model.send(queue.shift());
  }

  async function paint() {
    const [serial, text] = [model.get("serial"), model.get("message")];
    const bitmap = await createImageBitmap(new Blob([model.get("frame")]));
    if (serial < painted) return bitmap.close();
    if (canvas.width !== bitmap.width) [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
    context.transferFromImageBitmap(bitmap);
    message.textContent = text;
    canvas.dataset.frame = painted = serial;
  }

  function report(kind, event) {
    const box = canvas.getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width;
    const y = (box.bottom - event.clientY) / box.height;
    if (kind === "move" && queue.at(-1)?.kind === "move") queue.at(-1).path.push([x, y]);
    else queue.push({ kind, path: [[x, y]] });
    if (!waiting) flush();
  }

  if (model.get("touchable")) {
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      report("down", event);
    };
    canvas.onpointermove = (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) report("move", event);
    };
    canvas.onpointerup = (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) report("up", event);
    };
  }

  const resizes = new ResizeObserver(() => {
    if (canvas.clientWidth === 0) return;
    model.set("pixels", Math.round(canvas.clientWidth * devicePixelRatio));
    model.save_changes();
  });
  resizes.observe(canvas);
  model.on("change:serial", () => {
    flush();
    paint();
  });
  paint();
  return () => resizes.disconnect();
}

// Jupyter Notebook would take the arrow keys before a control sees them.
function claimArrows({ target, key }) {
  if (!target.closest?.(".svm-controls, .svm-quiz")) return;
  target.toggleAttribute("data-lm-suppress-shortcuts", /^(Arrow|Home$|End$)/.test(key));
}
window.onSvmKey ??= claimArrows; // each lab loads this file, and one listener serves them all
addEventListener("keydown", window.onSvmKey, true);

export default { render };
