import type { Access, Target } from "../../github/access.ts";
import { statusOf } from "../../github/failures.ts";
import { type Account, type Permission, permissionOf } from "../../github/people.ts";
import type { Home } from "./visitor.ts";

const FRESH_MS = 60_000;
/** How GitHub says that the App no longer reaches a repository. */
const OUT_OF_REACH = [403, 404, 422];

export const targetOf = ({ repository, place }: Home): Target | null =>
  place.kind === "local" ? null : { repository, installation: place.installation, repositoryId: place.repositoryId };

/** What GitHub lets people do in a task's repository. Nobody may do anything with a local task. */
export class Permissions {
  readonly #access: Access;
  /** Oldest first. */
  readonly #answers = new Map<string, { until: number; permission: Promise<Permission> }>();

  constructor(access: Access) {
    this.#access = access;
  }

  async now(account: Account, home: Home): Promise<Permission> {
    const target = targetOf(home);
    if (!target) return "none";
    try {
      return await permissionOf(await this.#access.session(target, "read-access"), account);
    } catch (error) {
      if (OUT_OF_REACH.includes(statusOf(error) ?? 0)) return "none";
      throw error;
    }
  }

  /** At most a minute old, so it is for reading only. */
  recent(account: Account, home: Home): Promise<Permission> {
    this.#forgetOld();
    const key = JSON.stringify([account, targetOf(home)]);
    const known = this.#answers.get(key);
    if (known) return known.permission;
    const permission = this.now(account, home);
    this.#answers.set(key, { until: performance.now() + FRESH_MS, permission });
    permission.catch(() => this.#answers.delete(key));
    return permission;
  }

  #forgetOld(): void {
    for (const [key, { until }] of this.#answers) {
      if (until > performance.now()) return;
      this.#answers.delete(key);
    }
  }
}
