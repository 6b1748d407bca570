import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { IExecuteFunctions, IPollFunctions } from 'n8n-workflow';
import { SetupError } from '../../src/model/failure';
import type { HistoryStore } from '../../src/model/ports';
import { engine } from './engine';

export type NodeContext = IExecuteFunctions | IPollFunctions;

export function isQueueMode(): boolean {
	return process.env.EXECUTIONS_MODE?.trim() === 'queue';
}

/** `onWorkers` says that n8n's workers, if it has any, will use this store. */
export function openFileStore(
	storeId: string,
	willWrite: boolean,
	onWorkers: boolean,
): Promise<HistoryStore> {
	const chosen = process.env.N8N_FEEDWATCH_DIR?.trim();
	if (!chosen && onWorkers && isQueueMode()) {
		throw new SetupError(
			'In queue mode each worker would keep its own file history, and items would repeat',
			"Set 'History' to Postgres, or set N8N_FEEDWATCH_DIR to a folder that the main process and all workers share.",
		);
	}
	const root = chosen || join(process.env.N8N_USER_FOLDER || homedir(), '.n8n', 'feedwatch');
	return engine().FileStore.open(resolve(root, storeId), willWrite);
}

export async function openPostgresStore(
	context: NodeContext,
	storeId: string,
	timeoutMs: number,
): Promise<HistoryStore> {
	if (!context.getNode().credentials?.postgres) {
		throw new SetupError(
			'Postgres history needs a Postgres credential',
			'Choose one at the top of this node.',
		);
	}
	const data = await context.getCredentials('postgres');
	if (data.sshTunnel) {
		throw new SetupError(
			"Postgres history can't use a credential with an SSH tunnel",
			'Use a credential that connects directly.',
		);
	}
	const connection = {
		host: String(data.host),
		port: Number(data.port),
		database: String(data.database),
		user: String(data.user),
		password: String(data.password ?? ''),
		// As n8n's own Postgres node reads these two.
		ssl:
			data.allowUnauthorizedCerts === true
				? { rejectUnauthorized: false }
				: (data.ssl ?? 'disable') !== 'disable',
	};
	return engine().openPostgresStore(connection, storeId, timeoutMs);
}
