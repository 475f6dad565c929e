// Every page works without this file; it only saves clicks and reloads.

// Watch a job, and show its page when it is done.
for (const panel of document.querySelectorAll("[data-job]")) {
  const poll = async () => {
    try {
      const response = await fetch(`/jobs/${panel.dataset.job}`);
      if (response.status !== 200) return location.reload();
      const html = await response.text();
      if (html !== panel.shown) panel.innerHTML = panel.shown = html;
    } catch {
      // The server may be restarting.
    }
    setTimeout(poll, 500);
  };
  poll();
}

// Fill in the slow part of a page after the rest has been shown.
for (const part of document.querySelectorAll("[data-part]")) {
  const load = async () => {
    const response = await fetch(part.dataset.part);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    part.replaceChildren(...page.querySelectorAll("main > :not(header)"));
    if (response.status === 202) setTimeout(load, 200);
  };
  load();
}

// Send files as soon as they are chosen or dropped.
for (const input of document.querySelectorAll(".drop input")) {
  const zone = input.closest(".drop");
  input.addEventListener("dragenter", () => zone.classList.add("over"));
  for (const name of ["dragleave", "drop"]) {
    input.addEventListener(name, () => zone.classList.remove("over"));
  }
  input.addEventListener("change", () => {
    const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
    input.setCustomValidity(bytes > Number(input.dataset.limit) ? input.dataset.tooLarge : "");
    if (input.files.length) input.form.requestSubmit();
  });
}

// Ask before what cannot be undone, and send no form twice.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.ariaBusy || (form.dataset.confirm && !confirm(form.dataset.confirm))) {
    event.preventDefault();
  } else if (form.method === "post") {
    form.ariaBusy = "true";
  }
});
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});
