[ $1 = reference ] && { echo end; exit; }
printf end
