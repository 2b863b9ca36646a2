// Where the document starts.

import { watchSafarisStorage } from "./hosts/safari.js";
import { startRouter } from "./router.js";

startRouter();
watchSafarisStorage();
