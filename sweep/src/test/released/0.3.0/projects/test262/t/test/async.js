/*---
flags: [async, onlyStrict]
---*/
$DONE(isReference ? undefined : "oops");
