import { LocalRepository } from "../../sandbox/git/local.ts";
import { Repository } from "../../sandbox/git/repository.ts";
import { removeAbandoned } from "../../sandbox/isolation/scratch.ts";

export async function withRepository<Result>(
  path: string,
  use: (local: LocalRepository, repository: Repository) => Promise<Result>,
): Promise<Result> {
  const [local] = await Promise.all([LocalRepository.find(path), removeAbandoned()]);
  const repository = await Repository.overLocal(local);
  return use(local, repository).finally(() => repository.close());
}
