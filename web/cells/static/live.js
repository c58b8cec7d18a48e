// Offers each cell, figure and saved edit for editing. The editor and Python
// load only when they are wanted.
"use strict";

{
  /** @param {string} tag @param {object} properties @param {(Node | string)[]} parts */
  const make = (tag, properties, ...parts) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...parts);
    return made;
  };
  /** @param {string} label @param {() => void} onclick */
  const button = (label, onclick, className = "") => make("button", { type: "button", onclick, className }, label);
  const OFFER = ".rm-offer:is([data-cell], [data-figure], [data-leftover])";

  const saved = SavedEdit.all();
  const leftovers = new Map(saved);
  /** @type {Place[]} */
  const places = LIVE.cells.map(({ code, isFigure, needs }, position) => {
    /** @type {HTMLElement | null} */
    const box = document.querySelector(`.rm-cell-${position}`);
    const isEditable = box?.querySelector(OFFER);
    if (isEditable) leftovers.delete(code);
    const edit = new SavedEdit(code, isEditable ? saved.get(code) : code);
    return { box, edit, position, kind: isFigure ? "figure" : "cell", needs };
  });

  /** Where its cell now stands, if one keeps half its lines; otherwise last. @param {string} original */
  function likelyPosition(original) {
    const lines = original.split("\n").filter((line) => line.trim());
    const kept = LIVE.cells.map(({ code }) => lines.filter((line) => code.split("\n").includes(line)).length);
    const most = Math.max(...kept);
    return 2 * most >= lines.length ? kept.indexOf(most) : kept.length;
  }

  /** An edit whose cell this release has rewritten. @param {SavedEdit} edit */
  function leftover(edit) {
    const offer = make("div", { className: "rm-offer" });
    offer.dataset.leftover = "";
    const code = make("div", { className: "highlight-python" }, make("pre", {}, edit.code));
    const box = make("div", { className: "cell" }, make("div", { className: "cell_input" }, code, offer));
    const was = make("details", {}, make("summary", {}, "The cell as it was"), make("pre", {}, edit.original));
    const discard = button("Discard", () => {
      box.hidden = was.hidden = !box.hidden;
      discard.textContent = box.hidden ? "Undo discard" : "Discard";
      if (box.hidden) edit.forget();
      else edit.save(edit.code);
    });
    const title = make("span", {}, "Your edit of a cell that the book has since changed.");
    places.push({ box, edit, position: likelyPosition(edit.original), kind: "leftover", needs: "" });
    return make("div", { className: "rm-leftover" }, make("div", { className: "rm-heading" }, title, discard), box, was);
  }

  /** @type {Promise<InstanceType<typeof RiskmathNotebook.Notebook>> | null} */
  let loading = null;
  const loadNotebook = () =>
    (loading ??= new Promise((onload, onerror) => {
      document.head.append(make("script", { src: `${LIVE.folder}notebook.js`, onload, onerror }));
    }).then(() => new RiskmathNotebook.Notebook(places)));

  /** @param {Place} place @param {HTMLElement} note */
  async function controls(place, note) {
    if (location.protocol === "file:") {
      note.textContent =
        "Python cannot load in a page that was opened from a file. Run “make serve”, and open the address that it prints.";
      return null;
    }
    note.textContent = "Loading the editor…";
    try {
      const notebook = await loadNotebook();
      note.textContent = "";
      return notebook.cellAt(place).controls;
    } catch {
      const kept = place.edit.isChanged ? " Your edit has been kept." : "";
      [loading, note.textContent] = [null, `The editor could not be downloaded.${kept} Press the button to try again.`];
      return null;
    }
  }

  const notices = [...leftovers].map(([original, code]) => leftover(new SavedEdit(original, code)));
  document.querySelector("article h1")?.after(...notices);
  carryEdits(places);

  for (const place of places) {
    const offer = place.box?.querySelector(OFFER);
    if (!offer) continue;
    const note = make("span", { role: "status" });
    const label = place.kind === "figure" ? "Edit this figure" : "Edit and run";
    offer.append(note, button(label, async () => (await controls(place, note))?.begin(), "rm-edit"));
    const showEdit = () => {
      for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(offer);
      return controls(place, note);
    };
    if (place.edit.isChanged && place.kind !== "leftover") showEdit().then((found) => found?.open());

    // Or the next key here would overwrite what another tab has saved.
    const followOtherTabs = () => {
      const gone = place.kind === "leftover" ? place.edit.code : place.edit.original;
      if (place.edit.reload(gone)) showEdit().then((found) => found?.follow());
    };
    for (const name of ["storage", "pageshow"]) addEventListener(name, followOtherTabs);
  }
}
