// Stands at the top of the one file that holds the harness and the test.
var host = makeHost(typeof print === "function" ? print : console.log.bind(console));
host.install(Function("return this")(), { detachArrayBuffer: host.detachArrayBuffer });
return host;
