/** Import it from here, not from the index, so that the parser stays out of the first load. */
import "./markdown.css";
import DOMPurify from "dompurify";
import { Marked } from "marked";
import { useLayoutEffect, useRef } from "preact/hooks";

const asText = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function parser(breaks: boolean, topHeading: number): Marked {
  return new Marked({
    breaks,
    // "~5 km to ~8 km" is no strikethrough, and without a tag there is no raw block in which text goes unescaped.
    tokenizer: { del: () => undefined, tag: () => undefined, html: () => undefined },
    renderer: {
      image: ({ text }) => asText(text), // Loading one would tell its host what the address spells out.
      checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
      heading({ depth, tokens }) {
        const level = Math.min(6, Math.max(topHeading, depth));
        return `<h${level}>${this.parser.parseInline(tokens)}</h${level}>`;
      },
    },
  });
}

const PARSERS = { reply: parser(true, 3), document: parser(false, 2) };
const ALLOWED_TAGS = "p br hr strong em code pre blockquote ul ol li a h2 h3 h4 h5 h6 table thead tbody tr th td";

function rendered(text: string, kind: keyof typeof PARSERS): DocumentFragment {
  const fragment =
    DOMPurify.sanitize(PARSERS[kind].parse(text, { async: false }), {
      ALLOWED_TAGS: ALLOWED_TAGS.split(" "),
      ALLOWED_ATTR: ["href", "start"],
      RETURN_DOM_FRAGMENT: true,
    }) ?? new DocumentFragment();
  for (const link of fragment.querySelectorAll("a")) {
    const address = link.getAttribute("href") ?? "";
    if (/^https?:\/\//i.test(address)) Object.assign(link, { target: "_blank", rel: "noreferrer", title: address });
    else link.replaceWith(...link.childNodes);
  }
  for (const table of fragment.querySelectorAll("table")) table.tabIndex = 0; // It may scroll sideways.
  return fragment;
}

/** Markdown from a model or a document. HTML in it is shown as text, and no image is loaded. */
export function Markdown({ text, kind = "reply" }: { text: string; kind?: keyof typeof PARSERS }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current?.replaceChildren(rendered(text, kind)), [text, kind]);
  return <div ref={host} class="markdown" dir="auto" />;
}
