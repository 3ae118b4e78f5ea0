// Runs in the page, with the mouse held down on a slider's handle. Times what the reader sees:
// a frame counts when its picture has been decoded and is on the page.
async (seconds) => {
  const track = document.querySelector(".noUi-target").getBoundingClientRect();
  const moveTo = (fraction) =>
    document.documentElement.dispatchEvent(
      new MouseEvent("mousemove", {
        clientX: track.left + fraction * track.width,
        clientY: track.top,
        buttons: 1,
        bubbles: true,
      }),
    );
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  let onFrame = () => {};
  const output = document.querySelector(".jp-OutputArea");
  output.addEventListener("load", () => onFrame(), true);
  new MutationObserver(() => onFrame()).observe(output, {
    subtree: true,
    attributeFilter: ["data-frame"],
  });

  const latencies = [];
  for (let step = 1; step <= 15; step++) {
    const start = performance.now();
    await new Promise((resolve) => {
      onFrame = resolve;
      moveTo(step / 16);
    });
    latencies.push(performance.now() - start);
    await sleep(150);
  }

  // To and fro over the whole range, a new position at every refresh of the screen.
  let frames = 0;
  onFrame = () => frames++;
  const start = performance.now();
  for (let t = 0; t < seconds; t = (performance.now() - start) / 1000) {
    moveTo(Math.abs((t % 2) - 1));
    await new Promise(requestAnimationFrame);
  }
  return { rate: frames / seconds, latency: latencies.sort((a, b) => a - b)[7] / 1000 };
};
