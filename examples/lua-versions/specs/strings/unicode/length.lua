print(utf8.len("größe"), #"größe")
