printf 'pi is %.6f\n' 3.14159265
