/*---
flags: [noStrict]
---*/
$262.agent.start("");
