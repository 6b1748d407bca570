const { execFileSync } = require('node:child_process');
const { mkdtempSync, symlinkSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');

const RELEASE = 'c0756cf';
const CHECKOUT = join(__dirname, '../..');

/** Builds the last release in a temporary folder. `engine` is the module there that runs its nodes. */
function buildRelease() {
	const folder = mkdtempSync(join(tmpdir(), 'feedwatch-release-'));
	const archive = execFileSync('git', ['archive', RELEASE], { cwd: CHECKOUT, maxBuffer: 2 ** 26 });
	execFileSync('tar', ['-x'], { cwd: folder, input: archive });
	symlinkSync(join(CHECKOUT, 'node_modules'), join(folder, 'node_modules'));
	execFileSync(process.execPath, [require.resolve('typescript/bin/tsc'), '--noCheck'], { cwd: folder });
	return { folder, engine: join(folder, 'test/support/n8n-engine') };
}

module.exports = { buildRelease };
