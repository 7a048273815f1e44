// Helpers that build DOM elements. Strings become text nodes, so users' names are never read as markup.

type Tags = HTMLElementTagNameMap;

export function el<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Omit<Tags[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return el("button", { type: "button", onclick }, label);
}

export function menu<Value>(
  choices: [label: string, value: Value][],
  choose: (value: Value) => void,
  first = 0,
): HTMLSelectElement {
  const select = el("select", {}, ...choices.map(([label]) => el("option", {}, label)));
  select.selectedIndex = first;
  select.onchange = () => {
    const choice = choices[select.selectedIndex];
    if (choice) choose(choice[1]);
  };
  return select;
}

export function checkbox(checked: boolean, set: (on: boolean) => void): HTMLInputElement {
  const input = el("input", { type: "checkbox", checked, onchange: () => set(input.checked) });
  return input;
}

export function field(label: string, control: HTMLElement): HTMLLabelElement {
  control.ariaLabel = label;
  return el("label", { className: "field" }, el("span", {}, label), control);
}

export function note(text: string): HTMLParagraphElement {
  return el("p", { className: "note" }, text);
}
