echo file.{c,h}
