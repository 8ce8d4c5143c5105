apt_install universal-ctags
