// For the tests in Python: takes the prepared files and some requests, and gives what a page finds.

import { json } from "node:stream/consumers";
import { Openings } from "../../src/unlit/web/static/js/play/openings.js";

const { files, requests } = await json(process.stdin);
const openings = new Openings(files["index.json"], async (file) => files[file]);
const found = await Promise.all(requests.map((request) => openings.find(request)));
process.stdout.write(JSON.stringify(found));
