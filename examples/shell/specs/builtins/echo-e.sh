echo -e 'plain'
