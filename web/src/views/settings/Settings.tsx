import { api, useQuery } from "@/api";
import { Card, Choice, Loaded, Page } from "@/components";

export default function Settings() {
  const settings = useQuery("/memory/settings");
  const options = (["off", "review", "automatic"] as const).map((value) => ({ value, label: value }));
  return (
    <Page title="Settings">
      <Loaded query={settings}>
        {({ mode }) => (
          <Card title="Memory">
            <Choice
              label="Mode"
              value={mode}
              options={options}
              onValue={(mode) => api.patch("/memory/settings", { body: { mode } })}
            />
          </Card>
        )}
      </Loaded>
    </Page>
  );
}
