// Building pages without HTML strings, so that text always stays text.

/** An element. `text` is its content, `on...` keys are listeners, `--...` keys are CSS variables. */
export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null || value === false) continue;
    if (name === "text") node.textContent = value;
    else if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

/** A function that redraws a node only when its data changes, so that animations and focus survive. */
export function redrawOnChange(node, draw) {
  let drawn;
  return (...data) => {
    const key = JSON.stringify(data);
    if (key !== drawn) node.replaceChildren(...[draw(...data)].flat().filter(Boolean));
    drawn = key;
  };
}

/** The value that a template passed with `json_script`. */
export function readJson(id) {
  return JSON.parse(document.getElementById(id).textContent);
}

export function csrfToken() {
  const field = document.querySelector("[name=csrfmiddlewaretoken]");
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? field?.value ?? "";
}
