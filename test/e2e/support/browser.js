const path = require('node:path');
const { chromium } = require('playwright-core');
const { requireProgram } = require('../../support/services');

const ARGS = [
	'--disable-gpu',
	'--disable-quic',
	'--no-first-run',
	'--disable-background-networking',
	'--disable-component-update',
	'--disable-sync',
	'--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

async function launchBrowser() {
	const executablePath = process.env.CHROMIUM_PATH ?? (await requireProgram('chromium', 'chromium'));
	return chromium.launch({ executablePath, args: ARGS });
}

/** Saves a picture only when SCREENSHOTS names a folder for it. */
async function screenshot(page, name, options) {
	if (!process.env.SCREENSHOTS) return;
	await page.screenshot({
		path: path.join(process.env.SCREENSHOTS, `${name}.png`),
		animations: 'disabled',
		...options,
	});
}

module.exports = { launchBrowser, screenshot };
