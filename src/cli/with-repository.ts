import { LocalRepository } from "../../sandbox/git/local.ts";
import { Repository } from "../../sandbox/git/repository.ts";

export async function withRepository<Result>(
  path: string,
  use: (local: LocalRepository, repository: Repository) => Promise<Result>,
): Promise<Result> {
  const local = await LocalRepository.find(path);
  const repository = await Repository.overLocal(local);
  return use(local, repository).finally(() => repository.close());
}
