// Steps a sweep through its precomputed frames.
function animate(sweep) {
  const { title, symbol } = sweep.dataset;
  const values = JSON.parse(sweep.dataset.values);
  const [slider, readout, play, image] = ["[type=range]", "output", "button", "img"].map(
    (selector) => sweep.querySelector(selector),
  );
  const fetched = new Map();
  let timer = null;

  function show() {
    const data = sweep.querySelector(":checked");
    const frames = JSON.parse(data.dataset.frames);
    // Fetch the whole row, so that the next step does not wait for the network.
    for (const src of frames) {
      if (!fetched.has(src)) fetched.set(src, Object.assign(new Image(), { src }));
    }
    readout.value = slider.ariaValueText = values[slider.value];
    image.src = frames[slider.value];
    image.alt = `${title}, ${symbol} = ${readout.value}. Data: ${data.value}.`;
  }

  function stop() {
    clearInterval(timer);
    timer = null;
    play.textContent = "play";
  }

  function step() {
    slider.value = (slider.valueAsNumber + 1) % values.length;
    show();
    if (slider.value === slider.max) stop();
  }

  play.onclick = () => {
    if (timer) return stop();
    timer = setInterval(step, 1000);
    play.textContent = "pause";
    step();
  };
  slider.oninput = stop;
  sweep.oninput = show;
  show();
}

// By then the browser has put back the controls of a page that the reader returns to.
addEventListener("load", () => document.querySelectorAll(".svm-sweep").forEach(animate));
