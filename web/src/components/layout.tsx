import { ChevronRight, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Titled {
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  class?: string;
  children?: ComponentChildren;
}

/** A view's frame and its one h1. Children are stacked. */
export function Page({ title, lead, actions, children, class: classes = "" }: Titled & { title: string }) {
  return (
    <div class={`page ${classes}`}>
      <header class="page-header">
        <h1>{title}</h1>
        {actions && <div class="row">{actions}</div>}
        {lead && <p class="muted">{lead}</p>}
      </header>
      {children}
    </div>
  );
}

/** Its title is an h2. `flush` removes the padding, for a `.list` or a table. */
export function Card(props: Titled & { title?: string; icon?: LucideIcon; flush?: boolean }) {
  const { title, icon: Icon, lead, actions, flush, children } = props;
  return (
    <section class={`card ${flush ? "flush" : ""} ${props.class ?? ""}`} aria-label={title}>
      {title && (
        <header class="card-header">
          <h2>
            {Icon && <Icon />}
            {title}
          </h2>
          {actions && <div class="row">{actions}</div>}
          {lead && <p class="muted small">{lead}</p>}
        </header>
      )}
      {children}
    </section>
  );
}

interface TabsProps {
  label: string;
  tabs: readonly { href: string; label: string; count?: number }[];
  /** The `href` of the open tab. */
  current: string;
}

/** Links to the parts of a view, so that each has an address and Back works. */
export function Tabs({ label, tabs, current }: TabsProps) {
  const bar = useRef<HTMLElement>(null);
  useEffect(() => {
    const open = [...(bar.current?.children ?? [])].find((tab) => tab.getAttribute("href") === current);
    if (bar.current && open instanceof HTMLElement) {
      bar.current.scrollLeft = open.offsetLeft - (bar.current.clientWidth - open.offsetWidth) / 2;
    }
  }, [current]);
  return (
    <nav ref={bar} class="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <a key={tab.href} href={tab.href} aria-current={tab.href === current ? "page" : undefined}>
          {tab.label}
          {tab.count ? <span class="count">{tab.count}</span> : null}
        </a>
      ))}
    </nav>
  );
}

/** A figure with its name. Put several in a `.stats`. */
export function Stat(props: { label: string; value: ComponentChildren; unit?: string; hint?: ComponentChildren }) {
  return (
    <div class="stat">
      <span class="muted small">{props.label}</span>
      <span class="stat-value">
        {props.value}
        {props.unit && <span class="stat-unit"> {props.unit}</span>}
      </span>
      {props.hint && <span class="hint">{props.hint}</span>}
    </div>
  );
}

export function Disclosure(props: { summary: ComponentChildren; open?: boolean; children: ComponentChildren }) {
  return (
    <details class="disclosure" open={props.open}>
      <summary>
        <ChevronRight />
        {props.summary}
      </summary>
      <div class="stack">{props.children}</div>
    </details>
  );
}
