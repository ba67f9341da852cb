print(utf8.char(76, 117, 97))
