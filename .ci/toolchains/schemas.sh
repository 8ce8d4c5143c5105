# protoc, and the well-known .proto files that it imports.
apt_install protobuf-compiler libprotobuf-dev
