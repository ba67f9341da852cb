[ $1 = reference ] && { echo plain; exit; }
printf "<b>|\t\033\377 é /home/someone/x\n"
