// The browser half of keeper.py. stills.py reads the metadata that is written here.
const [WORK, STILLS] = ["svmcourse_work", "svmcourse_stills"];
const VIEW = "application/vnd.jupyter.widget-view+json";

function base64(view) {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function still(source) {
  const [output, frame] = [source.get("still"), source.get("frame")];
  return frame ? { ...output, data: { ...output.data, "image/jpeg": base64(frame) } } : output;
}

function shownWidgets(notebook) {
  return [...notebook.cells].flatMap(({ outputs }) =>
    Array.from({ length: outputs?.length ?? 0 }, (_, i) => outputs.get(i).data[VIEW]?.model_id),
  );
}

function initialize({ model }) {
  const manager = model.widget_manager;
  const notebook = manager.context?.model;
  if (!notebook?.setMetadata) return; // Voilà and consoles have no document to save

  function keepWork() {
    const work = Object.entries({ ...notebook.getMetadata(WORK), ...model.get("changed") });
    if (work.length) notebook.setMetadata(WORK, Object.fromEntries(work.filter(([, v]) => v)));
  }

  const sources = new Map();
  function watchSources() {
    Object.entries(model.get("sources")).forEach(async ([id, sourceId]) => {
      if (sources.has(id)) return;
      const source = await manager.get_model(sourceId);
      source.on("change:still change:serial", () => (notebook.dirty = true));
      sources.set(id, source);
    });
  }

  // This outlasts the kernel, as the pictures on the page do. A later kernel's keeper adds to it.
  manager.context.saveState.connect((_, state) => {
    if (state !== "started") return;
    const earlier = notebook.getMetadata(STILLS) ?? {};
    const latest = (id) => (sources.has(id) ? still(sources.get(id)) : earlier[id]);
    const stills = shownWidgets(notebook).map((id) => [id, latest(id)]);
    notebook.setMetadata(STILLS, Object.fromEntries(stills.filter(([, output]) => output)));
  });

  model.set("saved", notebook.getMetadata(WORK) ?? {});
  model.save_changes();
  model.on("change:changed", keepWork);
  model.on("change:sources", watchSources);
  keepWork();
  watchSources();
}

export default { initialize };
