/** The page's element that fits a selector, and must be of this class. */
export function element<Kind extends Element>(selector: string, kind: new () => Kind): Kind {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} at ${selector}`);
  return found;
}

/** Every message goes through here, so that what comes from the address or is pasted stays text. */
export function say(selector: string, text: string): void {
  const target = element(selector, HTMLElement);
  // A screen reader would repeat an unchanged status.
  if (target.textContent !== text) target.textContent = text;
}

export function onClick(selector: string, act: () => void): void {
  const button = element(selector, HTMLButtonElement);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") act();
  });
}

/** Unlike `disabled`, this leaves the keyboard's focus on the button. */
export function enable(selector: string, isEnabled: boolean): void {
  element(selector, HTMLButtonElement).setAttribute("aria-disabled", String(!isEnabled));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function plural(count: number | bigint, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}
