// A peer made of the OpenIGTLink reference library, on loopback. It prints what it receives as JSON lines.
//   client PORT | server     sends one of everything, then reads until a STRING says "done"
//   sweep PORT FILE NX NY NZ M00 .. M23     sends raw floats, then asks for the correction once the verdict has come
#include <arpa/inet.h>
#include <unistd.h>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <string>
#include <igtlClientSocket.h>
#include <igtlImageMessage.h>
#include <igtlPointMessage.h>
#include <igtlPositionMessage.h>
#include <igtlServerSocket.h>
#include <igtlStatusMessage.h>
#include <igtlStringMessage.h>
#include <igtlTrackingDataMessage.h>
#include <igtlTransformMessage.h>

using Image = igtl::ImageMessage;
igtl::Socket::Pointer peer;

// The library's own server listens on every interface.
struct LoopbackServer : igtl::ServerSocket {
  int Open() {
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    m_SocketDescriptor = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(m_SocketDescriptor, (sockaddr*)&address, sizeof address) || listen(m_SocketDescriptor, 1)) exit(3);
    return GetServerPort();
  }
};

template <class Message> typename Message::Pointer create(const char* device) {
  auto message = Message::New();
  message->SetDeviceName(device);
#if OpenIGTLink_HEADER_VERSION >= 2
  message->SetHeaderVersion(2);
  message->SetMetaDataElement("Stage", IANA_TYPE_US_ASCII, "before");
#endif
  return message;
}

void post(igtl::MessageBase* message) {
  message->Pack();
  peer->Send(message->GetPackPointer(), message->GetPackSize());
}

bool fill(void* bytes, int count) {
#if OpenIGTLink_HEADER_VERSION >= 2
  bool timedOut = false;
  return count == 0 || (int)peer->Receive(bytes, count, timedOut) == count;
#else
  return count == 0 || peer->Receive(bytes, count) == count;
#endif
}

// From a matrix that takes voxels to the world, to the library's unit axes, spacing and centre.
void place(Image* image, int size[3], const double voxelToWorld[3][4]) {
  igtl::Matrix4x4 pose;
  igtl::IdentityMatrix(pose);
  float spacing[3];
  for (int axis = 0; axis < 3; axis++)
    spacing[axis] = std::hypot(voxelToWorld[0][axis], voxelToWorld[1][axis], voxelToWorld[2][axis]);
  for (int row = 0; row < 3; row++) {
    double centre = voxelToWorld[row][3];
    for (int axis = 0; axis < 3; axis++) {
      pose[row][axis] = voxelToWorld[row][axis] / spacing[axis];
      centre += voxelToWorld[row][axis] * (size[axis] - 1) / 2;
    }
    pose[row][3] = centre;
  }
  image->SetDimensions(size);
  image->SetSpacing(spacing);
  image->SetMatrix(pose);
}

// Voxel n of 5 x 4 x 3 holds n. Slices `first` to `end` are sent.
template <class Sample> void sendImage(const char* device, int type, int endian, int space, int first = 0, int end = 3) {
  const double voxelToWorld[3][4] = {{0.3, -0.56, 0, -101.25}, {0.4, 0.42, 0, 57.5}, {0, 0, -1.1, 233.125}};
  int size[] = {5, 4, 3}, blockSize[] = {5, 4, end - first}, offset[] = {0, 0, first};
  auto image = create<Image>(device);
  place(image, size, voxelToWorld);
  image->SetScalarType(type);
  image->SetEndian(endian);
  image->SetCoordinateSystem(space);
  image->SetSubVolume(blockSize, offset);
  image->AllocateScalars();
  auto bytes = (char*)image->GetScalarPointer();
  for (int n = 20 * first; n < 20 * end; n++) {
    Sample value = n;
    for (size_t at = 0; at < sizeof value; at++)
      *bytes++ = ((char*)&value)[endian == Image::ENDIAN_BIG ? sizeof value - 1 - at : at];
  }
  post(image);
}

void sendEverything() {
  for (int endian : {Image::ENDIAN_BIG, Image::ENDIAN_LITTLE})
    for (int space : {Image::COORDINATE_RAS, Image::COORDINATE_LPS}) {
      const char* device = space == Image::COORDINATE_RAS ? "RAS" : "LPS";
      sendImage<int8_t>(device, Image::TYPE_INT8, endian, space);
      sendImage<uint8_t>(device, Image::TYPE_UINT8, endian, space);
      sendImage<int16_t>(device, Image::TYPE_INT16, endian, space);
      sendImage<uint16_t>(device, Image::TYPE_UINT16, endian, space);
      sendImage<int32_t>(device, Image::TYPE_INT32, endian, space);
      sendImage<uint32_t>(device, Image::TYPE_UINT32, endian, space);
      sendImage<float>(device, Image::TYPE_FLOAT32, endian, space);
      sendImage<double>(device, Image::TYPE_FLOAT64, endian, space);
      sendImage<int16_t>(device, Image::TYPE_INT16, endian, space, 2, 3);
      sendImage<int16_t>(device, Image::TYPE_INT16, endian, space, 0, 2);
    }
  post(create<igtl::PositionMessage>("Unknown"));

  igtl::Matrix4x4 matrix = {{0.6, -0.8, 0, 12.5}, {0.8, 0.6, 0, -130.25}, {0, 0, 1, 77.125}, {0, 0, 0, 1}};
  auto transform = create<igtl::TransformMessage>("Registration");
  transform->SetMatrix(matrix);
  post(transform);

  auto tracking = create<igtl::TrackingDataMessage>("Tracker");
  for (const char* name : {"Reference", "Stylus"}) {
    auto element = igtl::TrackingDataElement::New();
    element->SetName(name);
    element->SetMatrix(matrix);
    tracking->AddTrackingDataElement(element);
  }
  post(tracking);

  auto points = create<igtl::PointMessage>("Targets");
  auto point = igtl::PointElement::New();
  point->SetName("Tumour");
  point->SetPosition(10.5, -20.25, 30.125);
  points->AddPointElement(point);
  post(points);
}

void sendSweep(char** arguments) {
  int size[3];
  double voxelToWorld[3][4];
  for (int n = 0; n < 3; n++) size[n] = atoi(arguments[1 + n]);
  for (int n = 0; n < 12; n++) voxelToWorld[n / 4][n % 4] = atof(arguments[4 + n]);
  auto image = create<Image>("Sweep");
  place(image, size, voxelToWorld);
  image->SetScalarType(Image::TYPE_FLOAT32);
  image->SetEndian(Image::ENDIAN_LITTLE);
  image->AllocateScalars();
  if (fread(image->GetScalarPointer(), image->GetImageSize(), 1, fopen(arguments[0], "rb")) != 1) exit(4);
  post(image);
}

template <class Message> typename Message::Pointer receive(igtl::MessageHeader* header) {
  auto message = Message::New();
  message->SetMessageHeader(header);
  message->AllocatePack();
  if (!fill(message->GetPackBodyPointer(), message->GetPackBodySize())) exit(5);
  if (!(message->Unpack(1) & igtl::MessageHeader::UNPACK_BODY)) exit(6);
  return message;
}

void printMatrix(igtl::Matrix4x4& matrix) {
  printf(",\"matrix\":[");
  for (int n = 0; n < 12; n++) printf("%s%.9g", n ? "," : "", matrix[n / 4][n % 4]);
  printf("]");
}

// Prints the matrix from voxels to the world, and the sum of the voxels that are numbers.
void printImage(Image* image) {
  int size[3];
  float spacing[3];
  igtl::Matrix4x4 matrix;
  image->GetDimensions(size);
  image->GetSpacing(spacing);
  image->GetMatrix(matrix);
  for (int row = 0; row < 3; row++)
    for (int axis = 0; axis < 3; axis++) matrix[row][3] -= (matrix[row][axis] *= spacing[axis]) * (size[axis] - 1) / 2;
  printMatrix(matrix);
  double sum = 0;
  for (int n = 0; n < size[0] * size[1] * size[2]; n++) {
    float value;
    memcpy(&value, (char*)image->GetScalarPointer() + 4 * n, 4);
    if (!std::isnan(value)) sum += value;
  }
  printf(",\"size\":[%d,%d,%d],\"space\":%d,\"sum\":%.9g", size[0], size[1], size[2], image->GetCoordinateSystem(), sum);
}

int main(int, char** arguments) {
  alarm(100);
  const std::string mode = arguments[1];
  if (mode == "server") {
    auto server = new LoopbackServer;
    printf("{\"port\":%d}\n", server->Open());
    fflush(stdout);
    peer = server->WaitForConnection(0).GetPointer();
  } else {
    auto client = igtl::ClientSocket::New();
    if (client->ConnectToServer("127.0.0.1", atoi(arguments[2])) != 0) return 2;
    peer = client.GetPointer();
  }
  if (mode == "sweep") sendSweep(arguments + 3);
  else sendEverything();

  for (bool done = false; !done;) {
    auto header = igtl::MessageHeader::New();
    header->InitPack();
    if (!fill(header->GetPackPointer(), header->GetPackSize())) return 7;
    header->Unpack();
    const std::string type = header->GetDeviceType();
    printf("{\"type\":\"%s\",\"device\":\"%s\"", type.c_str(), header->GetDeviceName());
    if (type == "IMAGE") printImage(receive<Image>(header));
    else if (type == "TRANSFORM") {
      igtl::Matrix4x4 matrix;
      receive<igtl::TransformMessage>(header)->GetMatrix(matrix);
      printMatrix(matrix);
      done = mode == "sweep";
    } else if (type == "STATUS") {
      auto status = receive<igtl::StatusMessage>(header);
      printf(",\"code\":%d,\"name\":\"%s\"", status->GetCode(), status->GetErrorName());
      if (mode == "sweep" && status->GetCode() == 1) post(create<igtl::GetTransformMessage>("ShiftscopeCorrection"));
    } else {
      const std::string text = receive<igtl::StringMessage>(header)->GetString();
      printf(",\"text\":\"%s\"", text.c_str());
      done = text == "done";
    }
    printf("}\n");
  }
}
