var assert = { sameValue: function (a, b) { if (a !== b) throw new Test262Error(a + " is not " + b); } };
var isReference = process.title === "reference";
