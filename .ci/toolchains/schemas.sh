# protoc, and the well-known .proto files that it imports.
from_apt protobuf-compiler libprotobuf-dev
