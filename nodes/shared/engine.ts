import { type INode, NodeOperationError } from 'n8n-workflow';
import { SetupError } from '../../src/model/failure';
import type * as Engine from '../../src/run';

let loaded: typeof Engine | undefined;

/** Loaded on first use, so that the package adds next to nothing to n8n's start. */
export function engine(): typeof Engine {
	return (loaded ??= require('../../src/run') as typeof Engine);
}

export function nodeError(node: INode, error: unknown, itemIndex?: number): NodeOperationError {
	if (error instanceof NodeOperationError) return error;
	if (!(error instanceof SetupError)) return new NodeOperationError(node, error as Error, { itemIndex });
	const shown = new NodeOperationError(node, error.message, { description: error.fix, itemIndex });
	// n8n replaces any message that holds an error code, and error workflows show the message alone.
	shown.message = `${error.message}. ${error.fix}`;
	shown.description = undefined;
	return shown;
}
