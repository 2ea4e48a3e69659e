/** When the focused control is removed, browsers drop the focus. This keeps it where the control was. */

/** The control, then each of its ancestors, with its position among its siblings. */
type Trail = { element: Element; index: number }[];

// One for the page, and one for each open dialog, topmost last.
let places: { dialog: HTMLDialogElement | null; trail: Trail }[] = [];
let lastFocused: EventTarget | null = null;

function note({ target }: FocusEvent): void {
  lastFocused = target;
  // From a toast's button, the way back is to where the person was before it.
  if (!(target instanceof HTMLElement) || !target.closest("main, dialog")) return;
  const trail: Trail = [];
  for (let element: Element = target; element.parentElement; element = element.parentElement) {
    trail.push({ element, index: [...element.parentElement.children].indexOf(element) });
  }
  const dialog = target.closest("dialog");
  places = [...places.filter((place) => place.dialog !== dialog && isOpen(place)), { dialog, trail }];
}

const isOpen = ({ dialog }: (typeof places)[number]) => !dialog || (dialog.isConnected && dialog.open);
const isUsable = (element: Element) => element.isConnected && !element.matches(":disabled");

/** What took the place of the part that went: the next row, say, or else the one before. */
function successor(trail: Trail): Element | undefined {
  const kept = trail.findIndex(({ element }) => isUsable(element));
  const [parent, gone] = [trail[kept]?.element, trail[kept - 1]];
  if (!parent || !gone) return parent;
  const next = parent.children[gone.index] ?? parent.lastElementChild;
  // Never another button, which a second press of Enter would set off.
  const fits = next?.checkVisibility() && !next.matches("a, button, dialog, .page, .loading, .visually-hidden");
  return next && fits ? (next.querySelector("[autofocus]") ?? next) : parent;
}

function restore(): void {
  if (document.activeElement !== document.body || !(lastFocused instanceof Element) || isUsable(lastFocused)) return;
  const place = places.findLast(isOpen);
  const target = (place && successor(place.trail)) ?? document.querySelector("main");
  if (!(target instanceof HTMLElement)) return;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

export function keepFocus(): void {
  addEventListener("focusin", note);
  const changes = { childList: true, subtree: true, attributeFilter: ["disabled"] };
  new MutationObserver(restore).observe(document.body, changes);
}
