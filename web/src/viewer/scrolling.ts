/**
 * A pane's reading point is at the top of its view when it is scrolled to the start and at the
 * bottom when scrolled to the end, so two panes kept in step reach both ends together.
 */

export function readingPoint({ scrollTop, scrollHeight, clientHeight }: Element): number {
  return scrollHeight > clientHeight
    ? (scrollTop * scrollHeight) / (scrollHeight - clientHeight)
    : 0;
}

export function scrollToPoint(pane: Element, y: number): void {
  pane.scrollTop = (y * (pane.scrollHeight - pane.clientHeight)) / pane.scrollHeight;
}

/** Where an element lies in its pane's content. */
export function extent(element: Element, pane: Element): { top: number; height: number } {
  const { top, height } = element.getBoundingClientRect();
  return { top: top - pane.getBoundingClientRect().top + pane.scrollTop, height };
}

/** Scrolls only if the start of the element is out of sight, and then puts it a little way down. */
export function bringIntoView(element: Element, pane: Element): void {
  const { top, height } = extent(element, pane);
  const inView = top - pane.scrollTop;
  const needed = Math.min(height, pane.clientHeight / 2);
  if (inView < 0 || inView + needed > pane.clientHeight)
    pane.scrollTop = top - pane.clientHeight / 6;
}
