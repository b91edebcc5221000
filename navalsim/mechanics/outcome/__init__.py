"""How ships join and leave a battle, and how it ends."""
