printf '%q\n' 'two words'
