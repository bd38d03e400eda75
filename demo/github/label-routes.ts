import * as z from "zod";
import { type Call, found, type Route } from "./http.ts";
import { pageOf } from "./paging.ts";
import type { Project } from "./project.ts";

const NewLabels = z.object({ labels: z.array(z.string().min(1).max(50)).min(1) });

/** The labels of pull requests. As on GitHub, letter case does not tell two apart. */
export function labelRoutes(project: Project): Route[] {
  const labelsOf = ({ params }: Call) => found(project.pullRequest(Number(params.number))).labels;
  const find = (call: Call, name = "") => labelsOf(call).find((each) => each.name.toLowerCase() === name.toLowerCase());
  return [
    {
      method: "GET",
      path: "/issues/:number/labels",
      needs: ["pull_requests", "read"],
      answer: (call) => pageOf(labelsOf(call), call.params),
    },
    {
      method: "POST",
      path: "/issues/:number/labels",
      needs: ["pull_requests", "write"],
      answer: (call) => {
        for (const name of NewLabels.parse(call.body).labels) if (!find(call, name)) labelsOf(call).push({ name });
        return labelsOf(call);
      },
    },
    {
      method: "DELETE",
      path: "/issues/:number/labels/:name",
      needs: ["pull_requests", "write"],
      answer: (call) => {
        const labels = labelsOf(call);
        labels.splice(labels.indexOf(found(find(call, call.params.name))), 1);
        return labels;
      },
    },
  ];
}
