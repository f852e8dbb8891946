/** Neo4j Browser shows a relationship's type by default, and every fact has the same one. */
const BROWSER_STYLE = {
  node: { diameter: "70px", "font-size": "10px", "border-width": "2px" },
  relationship: {
    color: "#A5ABB6",
    "shaft-width": "1px",
    "font-size": "9px",
    padding: "3px",
    caption: "<type>",
  },
  "node.HopsmithEntity": {
    caption: "{name}",
    color: "#8DCC93",
    "border-color": "#5DB665",
    "text-color-internal": "#1B2A1C",
  },
  "node.HopsmithQuestion": {
    caption: "{name}",
    diameter: "130px",
    color: "#FFC454",
    "border-color": "#D7A013",
    "text-color-internal": "#3A2A00",
  },
  "node.HopsmithSentence": {
    caption: "{text}",
    diameter: "100px",
    color: "#D9DDE3",
    "border-color": "#A5ABB6",
    "text-color-internal": "#22262C",
  },
  "relationship.FACT": { caption: "{relation}", color: "#4C8EDA", "shaft-width": "2px" },
  "relationship.STEP": { caption: "{type}" },
};

/** The text of neo4j.conf: loopback only, and nothing reported to anyone. */
export function serverSettings({ boltPort, httpPort }: { boltPort: number; httpPort: number }): string {
  const settings = {
    "server.default_listen_address": "127.0.0.1",
    "server.bolt.enabled": true,
    "server.bolt.listen_address": `127.0.0.1:${boltPort}`,
    "server.bolt.advertised_address": `127.0.0.1:${boltPort}`,
    "server.http.enabled": true,
    "server.http.listen_address": `127.0.0.1:${httpPort}`,
    "server.http.advertised_address": `127.0.0.1:${httpPort}`,
    "server.memory.pagecache.size": "256m",
    "db.tx_log.preallocate": false,
    "dbms.security.auth_enabled": true,
    "dbms.usage_report.enabled": false,
    "client.allow_telemetry": false,
    "browser.post_connect_cmd": `style ${JSON.stringify(BROWSER_STYLE)}`,
  };
  return Object.entries(settings)
    .map(([name, value]) => `${name}=${value}\n`)
    .join("");
}
