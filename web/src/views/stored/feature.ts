import type { Feature } from "@/shell/feature";

export default {
  views: [{ path: "stored", title: "Stored in this browser", load: () => import("./StoredData") }],
} satisfies Feature;
