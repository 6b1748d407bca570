import { type ClientBase, Pool, type PoolConfig } from 'pg';
import { messageOf, SetupError, StoreUnreachable } from '../../model/failure';
import { pauseIfBusy } from '../../time/pause';
import type { HistoryStore, RecordChanges, StoredRecords, StoreTransaction } from '../../model/history';
import { hexHash } from '../../text/hash';
import { SECOND } from '../../time/units';

export type PostgresConnection = Pick<PoolConfig, 'host' | 'port' | 'database' | 'user' | 'password' | 'ssl'>;

const TABLE = 'feedwatch_history';
const RECORDS_PER_QUERY = 250;
const UNDEFINED_TABLE = '42P01';
/** For all workflows together. None is held while feeds are fetched. */
const MAX_CONNECTIONS = 4;
const IDLE_MS = 2 * SECOND;
/** The network's errors, and Postgres's for a server that is starting, stopping or full. */
const PASSING_CODE = /^(?:E(?:CONN|HOST|NET|NOTFOUND|AI_AGAIN|TIMEDOUT|PIPE)|08|53|57)/;

const CREATE = `
	SELECT pg_advisory_xact_lock(hashtext('${TABLE}'), 0);
	CREATE TABLE IF NOT EXISTS ${TABLE} (
		store text NOT NULL,
		key text NOT NULL,
		record text NOT NULL,
		updated_at timestamptz NOT NULL DEFAULT now(),
		PRIMARY KEY (store, key)
	)`;
const SELECT = `SELECT key, record FROM ${TABLE} WHERE store = $1 AND key = ANY($2)`;
const LIST = `SELECT key FROM ${TABLE} WHERE store = $1`;
const DELETE = `DELETE FROM ${TABLE} WHERE store = $1 AND key = ANY($2)`;
// A machine that vanishes in mid-transaction must not keep the lock.
const LIMIT_WAITS = `SELECT set_config('lock_timeout', $1, true), set_config('idle_in_transaction_session_timeout', '60s', true)`;
const LOCK = `SELECT pg_advisory_xact_lock(hashtext('${TABLE}'), hashtext($1)), txid_current()::text AS id`;

/** Takes the store, then each key and its record. In an array, all of a record's quotes would have to be escaped. */
function upsert(count: number): string {
	const rows = Array.from({ length: count }, (_, row) => `($1, $${2 * row + 2}, $${2 * row + 3})`);
	return `
		INSERT INTO ${TABLE} (store, key, record) VALUES ${rows.join()}
		ON CONFLICT (store, key) DO UPDATE SET record = excluded.record, updated_at = now()`;
}

const ignore = (): void => {};

function* batches<T>(values: T[]): Generator<T[]> {
	for (let at = 0; at < values.length; at += RECORDS_PER_QUERY)
		yield values.slice(at, at + RECORDS_PER_QUERY);
}

const pools = new Map<string, Pool>();

function poolFor(connection: PostgresConnection, timeoutMs: number): Pool {
	const key = hexHash(JSON.stringify([connection, timeoutMs]), 32);
	let pool = pools.get(key);
	if (!pool) {
		pool = new Pool({
			...connection,
			max: MAX_CONNECTIONS,
			idleTimeoutMillis: IDLE_MS,
			allowExitOnIdle: true,
			connectionTimeoutMillis: timeoutMs,
			query_timeout: timeoutMs,
			application_name: 'n8n Feed Watch',
		});
		// Unheard, a dropped connection's error would end n8n's process. The next query reports it.
		pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
		pools.set(key, pool);
	}
	return pool;
}

function mayPass({ code, message }: NodeJS.ErrnoException): boolean {
	return code ? PASSING_CODE.test(code) : /timeout|terminated/i.test(message);
}

/** One table for all histories, with a row for each record. */
export class PostgresStore implements HistoryStore {
	private constructor(
		private readonly pool: Pool,
		private readonly storeId: string,
	) {}

	static async open(
		connection: PostgresConnection,
		storeId: string,
		timeoutMs: number,
	): Promise<PostgresStore> {
		const pool = poolFor(connection, timeoutMs);
		try {
			// Looking first lets a user who may not create tables work with one made for them.
			await pool.query(`SELECT FROM ${TABLE} LIMIT 0`).catch((error: NodeJS.ErrnoException) => {
				if (error.code !== UNDEFINED_TABLE) throw error;
				return pool.query(CREATE);
			});
		} catch (error) {
			throw new (mayPass(error as Error) ? StoreUnreachable : SetupError)(
				`The Postgres history can't be opened (${messageOf(error)})`,
				`Check the Postgres credential, that the server is running, and that its user may create or use the table ${TABLE}.`,
			);
		}
		return new PostgresStore(pool, storeId);
	}

	locate(key: string): string {
		return `the row of ${TABLE} with store '${this.storeId}' and key '${key}'`;
	}

	read(keys: string[]): Promise<StoredRecords> {
		return this.select(this.pool, keys).catch((error: Error) => new Map(keys.map((key) => [key, error])));
	}

	list(): Promise<string[]> {
		return this.keys(this.pool);
	}

	async transact<T>(work: (transaction: StoreTransaction) => Promise<T>, waitMs: number): Promise<T> {
		const client = await this.pool.connect();
		let prepared: { id: string; result: T } | undefined;
		try {
			// Under a stricter level, reads would see the table as it was before we got the lock.
			await client.query('BEGIN ISOLATION LEVEL READ COMMITTED');
			await client.query(LIMIT_WAITS, [`${Math.ceil(waitMs)}ms`]);
			const { id } = (await client.query<{ id: string }>(LOCK, [this.storeId])).rows[0];
			const result = await work({
				read: (keys) => this.select(client, keys),
				list: () => this.keys(client),
				write: (records) => this.write(client, records),
			});
			prepared = { id, result };
			await client.query('COMMIT');
			client.release();
			return result;
		} catch (error) {
			client.release(true);
			if (!prepared || (await this.isRolledBack(prepared.id))) throw error;
			return prepared.result;
		}
	}

	/** A commit that got no answer may have happened. Unless we learn that it didn't, a repeat beats a miss. */
	private isRolledBack(transactionId: string): Promise<boolean> {
		return this.pool.query<{ status: string }>('SELECT txid_status($1) AS status', [transactionId]).then(
			({ rows }) => rows[0].status === 'aborted',
			() => false,
		);
	}

	private async select(client: Pool | ClientBase, keys: string[]): Promise<StoredRecords> {
		const records: StoredRecords = new Map();
		for (const batch of batches(keys)) {
			const { rows } = await client.query<{ key: string; record: string }>(SELECT, [this.storeId, batch]);
			for (const { key, record } of rows) records.set(key, record);
		}
		return records;
	}

	private async keys(client: Pool | ClientBase): Promise<string[]> {
		return (await client.query<{ key: string }>(LIST, [this.storeId])).rows.map(({ key }) => key);
	}

	private async write(client: ClientBase, records: RecordChanges): Promise<Map<string, Error>> {
		const keysOf = (deleted: boolean): string[] =>
			[...records.keys()].filter((key) => (records.get(key) === null) === deleted);
		for (const keys of batches(keysOf(false))) {
			await pauseIfBusy();
			await client.query(upsert(keys.length), [
				this.storeId,
				...keys.flatMap((key) => [key, records.get(key)]),
			]);
		}
		for (const keys of batches(keysOf(true))) await client.query(DELETE, [this.storeId, keys]);
		return new Map();
	}
}
