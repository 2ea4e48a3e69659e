import { ChevronRight } from "lucide-preact";
import { Card, Page } from "@/components";
import { WhereDataLives } from "@/shell/Navigation";
import { underMore } from "@/shell/registry";

/** On a phone, the views that have no tab. */
export default function More() {
  return (
    <Page title="More">
      {underMore().map((group) => (
        <Card key={group[0]?.path} flush>
          <ul class="list">
            {group.map(({ path, title, nav }) => (
              <li key={path}>
                <a class="list-link" href={`#/${path}`}>
                  <nav.icon />
                  <span class="grow">
                    <strong>{title}</strong>
                    <span class="muted small block">{nav.hint}</span>
                  </span>
                  <ChevronRight />
                </a>
              </li>
            ))}
          </ul>
        </Card>
      ))}
      <WhereDataLives />
    </Page>
  );
}
