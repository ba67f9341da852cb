use Test::More;

is(7 % 3, 1, 'remainder');
is(-7 % 3, -1, 'remainder has the sign of the dividend');
subtest strings => sub {
    is('3' + 4, 7, 'convert to numbers');
    done_testing;
};
TODO: {
    local $TODO = 'needs decimals';
    ok(0.1 + 0.2 == 0.3, 'tenths are exact');
}
done_testing;
