import { Page } from "@/components";

export default function StoredData() {
  return <Page title="StoredData" />;
}
