printf '%x\n' 48879
