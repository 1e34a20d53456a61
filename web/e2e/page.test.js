// One process runs every scenario, so that the server and the browser start only once.

import "./play.js";
import "./learn.js";
import "./watch.js";
import "./import.js";
import "./files.js";
import "./keep.js";
import "./games.js";
import "./look.js";
import "./phone.js";
import "./variants.js";
import "./site.js";
import "./script.js";
import "./firefox.js";
