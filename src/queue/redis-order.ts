import type { Redis } from "ioredis";

/** BullMQ's last priority. Jobs that share it run in the order of their arrival. */
const LAST_TURN = 2 ** 21 - 1;

const JOIN = `
  local line, turns, job, group = KEYS[1], KEYS[2], ARGV[1], 'group:' .. ARGV[2]
  redis.call('RPUSH', line, job)
  local last, serving = unpack(redis.call('HMGET', turns, group, 'serving'))
  local turn = 1 + math.max(tonumber(last) or 0, tonumber(serving) or 0)
  redis.call('HSET', turns, group, turn)
  return turn`;

/** A place in line whose job does not exist was left by a process that died, and is dropped. */
const ENTER = `
  local line, turns, job, turn, jobs = KEYS[1], KEYS[2], ARGV[1], tonumber(ARGV[2]), ARGV[3]
  if not redis.call('LPOS', line, job) then redis.call('RPUSH', line, job) end
  while redis.call('LINDEX', line, 0) ~= job do
    if redis.call('EXISTS', jobs .. redis.call('LINDEX', line, 0)) == 1 then return 0 end
    redis.call('LPOP', line)
  end
  if turn > (tonumber(redis.call('HGET', turns, 'serving')) or 0) then redis.call('HSET', turns, 'serving', turn) end
  return 1`;

const LEAVE = `
  redis.call('LREM', KEYS[1], 0, ARGV[1])
  return redis.call('LINDEX', KEYS[1], 0)`;

/**
 * Lanes and fair turns, which BullMQ lacks. A lane is a line of job ids, and only its first may run. That needs no
 * lock of its own: BullMQ gives a job to one worker at a time, and a dead worker's job is still first in its line.
 */
export class RedisOrder {
  readonly #redis: Redis;
  readonly #jobs: string;
  readonly #turns: string;

  /** `jobs` is what BullMQ puts before a job's id to make its key. */
  constructor(redis: Redis, jobs: string) {
    this.#redis = redis;
    this.#jobs = jobs;
    this.#turns = `${jobs}turns`;
  }

  /** Puts a job last in its lane. Its turn follows its group's last one, or the turn being served if that is later. */
  async join(job: string, lane: string, group: string): Promise<number> {
    return Math.min(Number(await this.#redis.eval(JOIN, 2, this.#line(lane), this.#turns, job, group)), LAST_TURN);
  }

  /** Whether the job may run now. */
  async enter(job: string, lane: string, turn: number): Promise<boolean> {
    return (await this.#redis.eval(ENTER, 2, this.#line(lane), this.#turns, job, turn, this.#jobs)) === 1;
  }

  /** Gives the job that is now first in the lane. */
  async leave(job: string, lane: string): Promise<string | null> {
    return (await this.#redis.eval(LEAVE, 1, this.#line(lane), job)) as string | null;
  }

  /** For when no job waits. It keeps turns from running out. */
  async restartTurns(): Promise<void> {
    await this.#redis.del(this.#turns);
  }

  #line(lane: string): string {
    return `${this.#jobs}lane:${lane}`;
  }
}
