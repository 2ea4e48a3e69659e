import { useEffect, useRef } from "preact/hooks";

const NEAR_END_PIXELS = 60;

const toEnd = () => scrollTo(0, document.documentElement.scrollHeight);

/** Keeps the end of an element in view as it grows, until the person scrolls up. A new `restart` follows again. */
export function useFollowing(active: boolean, restart: unknown) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!active || !element.current) return;
    let following = true;
    let lastTop = scrollY;
    function scrolled(): void {
      const nearEnd = document.documentElement.scrollHeight - innerHeight - scrollY < NEAR_END_PIXELS;
      following = nearEnd || (following && scrollY >= lastTop);
      lastTop = scrollY;
    }
    // What the person opens should stay under their finger.
    function clicked({ target }: Event): void {
      if (target instanceof Element && target.closest("summary")) following = false;
    }
    const growth = new ResizeObserver(() => following && toEnd());
    growth.observe(element.current);
    addEventListener("scroll", scrolled, { passive: true });
    addEventListener("click", clicked);
    return () => {
      growth.disconnect();
      removeEventListener("scroll", scrolled);
      removeEventListener("click", clicked);
    };
  }, [active, restart]);
  return element;
}
