import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import type { AckToken } from '../../src/history/ack-token';
import { SetupError } from '../../src/model/failure';
import { engine, nodeError } from '../shared/engine';
import { isTestRun } from '../shared/settings';
import { openFileStore, openPostgresStore } from '../shared/stores';

const QUERY_TIMEOUT_MS = 35_000;

function tokenError(value: unknown): SetupError {
	return new SetupError(
		value
			? "'Ack Token' (ackToken) is not a token that Feed Watch gave out"
			: "'Ack Token' (ackToken) is empty",
		"Set 'Mark as Seen' to On Acknowledge on the node that reads the feeds, and take the token from that node, as in {{ $('Feed Watch Trigger').item.json.ackToken }}.",
	);
}

async function acknowledgeIn(context: IExecuteFunctions, tokens: AckToken[]): Promise<void> {
	const [{ history, storeId }] = tokens;
	const store = await (history === 'file'
		? openFileStore(storeId, false, true)
		: openPostgresStore(context, storeId, QUERY_TIMEOUT_MS));
	try {
		await engine().acknowledge(tokens, store);
	} finally {
		await store.close();
	}
}

/** Good tokens are acknowledged even beside bad ones, since their items have been delivered. */
export async function acknowledge(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const inputs = context.getInputData();
	const errors = new Map<number, unknown>();
	const byHistory = new Map<string, Map<number, AckToken>>();
	let leftHeld = false;
	for (const index of inputs.keys()) {
		const value = context.getNodeParameter('ackToken', index, '');
		const token = typeof value === 'string' ? engine().readAckToken(value) : undefined;
		if (!token) errors.set(index, tokenError(value));
		else if (token.issuedBy === 'dry' || (token.issuedBy === 'live' && isTestRun(context))) leftHeld = true;
		else {
			const history = `${token.history} ${token.storeId}`;
			byHistory.set(history, (byHistory.get(history) ?? new Map<number, AckToken>()).set(index, token));
		}
	}
	for (const tokens of byHistory.values()) {
		await acknowledgeIn(context, [...tokens.values()]).catch((error: unknown) => {
			for (const index of tokens.keys()) errors.set(index, error);
		});
	}
	if (leftHeld)
		context.addExecutionHints?.({
			message: 'This test run marked nothing as seen.',
			type: 'info',
			location: 'outputPane',
		});
	return [
		inputs.map((input, item) => {
			if (!errors.has(item)) return { ...input, pairedItem: { item } };
			const error = nodeError(context.getNode(), errors.get(item), item);
			if (!context.continueOnFail()) throw error;
			return { json: { ...input.json, error: error.message }, error, pairedItem: { item } };
		}),
	];
}
