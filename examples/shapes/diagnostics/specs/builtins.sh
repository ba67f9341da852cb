cd /nowhere        # ERROR "cd"
no_such_command    # ERROR "not found"
true
