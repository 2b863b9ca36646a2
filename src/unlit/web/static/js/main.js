// Where the document starts.

import "./api.js"; // so that the site's engine can start before the page has loaded
import { startRouter } from "./router.js";

startRouter();
