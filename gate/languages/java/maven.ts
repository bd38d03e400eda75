import { at, listOf, readDocument, stringsOf, tableOf } from "../../syntax/documents.ts";
import { type Dependency, LOCAL, type ManifestFormat, registryAt } from "../parts/manifests.ts";

const ARTIFACTS = ["dependency", "plugin", "extension", "parent"];
const REPOSITORIES = ["repository", "pluginRepository"];

function entriesBelow(element: unknown): Dependency[] {
  return Object.entries(tableOf(element)).flatMap(([tag, children]) =>
    listOf(children).flatMap((child) => {
      if (tag === "distributionManagement") return [];
      if (REPOSITORIES.includes(tag)) return stringsOf(at(child, "url")).map(registryAt);
      const { groupId = "org.apache.maven.plugins", artifactId } = tableOf(child);
      const source = /^\$\{project\./.test(String(groupId)) ? LOCAL : undefined;
      const own = ARTIFACTS.includes(tag) && artifactId ? [{ name: `${groupId}:${artifactId}`, source }] : [];
      return [...own, ...entriesBelow(child)];
    }),
  );
}

export const maven: ManifestFormat = {
  files: /(^|\/)pom\.xml$/,
  registries: ["repo.maven.apache.org", "repo1.maven.org"],
  read(text) {
    const project = tableOf(readDocument("xml", text)?.project);
    const name = `${project.groupId ?? at(project, "parent", "groupId")}:${project.artifactId}`;
    return { name, dependencies: entriesBelow(project) };
  },
};
