import { Eye } from "lucide-preact";
import { useState } from "preact/hooks";
import { useQuery } from "@/api";
import { formatMoment } from "@/browser/time";
import { counted } from "@/browser/words";
import { Button, Card, Loaded } from "@/components";

const PAGE = 100;

export function Inspections() {
  const [before, setBefore] = useState<string | undefined>(undefined);
  const query = useQuery("/account/inspections", { query: { before } });
  return (
    <Card title="Who has read your facts" icon={Eye}>
      <Loaded query={query}>
        {({ inspections }) => (
          <>
            {inspections.length === 0 ? (
              <p class="muted">
                {before ? "There is nothing earlier." : "No workspace admin has. Each time is listed here."}
              </p>
            ) : (
              <ul class="list">
                {inspections.map((each) => (
                  <li key={each.id} class="account-text">
                    {each.admin_email ?? "An admin whose account is deleted"} read {counted(each.fact_count, "fact")} in{" "}
                    {each.workspace_name}
                    <span class="muted small block">{formatMoment(each.at)}</span>
                  </li>
                ))}
              </ul>
            )}
            {(before || inspections.length === PAGE) && (
              <div class="row">
                {before && <Button onClick={() => setBefore(undefined)}>Latest</Button>}
                {inspections.length === PAGE && (
                  <Button onClick={() => setBefore(inspections.at(-1)?.at)}>Earlier</Button>
                )}
              </div>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
